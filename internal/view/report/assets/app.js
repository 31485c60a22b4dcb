// The frame of the page: its tabs, its search box, and which view an address means.

function main(data) {
  const run = unpack(data);
  const tabs = {'': ['Overview', overview], methods: ['Methods', methodList], counters: ['Counters', counterList],
    sites: ['Call sites', siteList], collector: ['Collector', collectorPage], events: ['Events', eventList]};
  const search = h('input', {type: 'search', placeholder: 'Search methods  ( / )', ariaLabel: 'Search'});
  const nav = h('nav'), content = h('main');
  let shown = 0, filter = null;

  // A view returns its elements, and may call onSearch with a function that follows the search box.
  async function route() {
    const [tab, index, bci] = location.hash.slice(1).split('/'), turn = ++shown;
    const method = tab === 'method' && run.methods[index], current = method ? 'methods' : Object.hasOwn(tabs, tab) ? tab : '';
    fill(nav, Object.entries(tabs).map(([id, [title]]) => h(id === current ? 'a.current' : 'a', {href: '#' + id}, title)));
    filter = null;
    const view = method ? await methodPage(run, method, bci) : tabs[current][1](run, follower => filter = follower);
    if (turn !== shown) return;
    fill(content, run.problem && h('.card.alarm', `Only what is whole is shown: ${run.problem}.`), view);
    filter?.(search.value);
    scrollTo(0, 0);
  }

  search.oninput = () => filter ? filter(search.value) : location.hash = 'methods';
  search.onkeydown = key => key.key === 'Enter' && content.querySelector('a.method')?.click();
  addEventListener('keydown', key => {
    if (key.key === '/' && document.activeElement !== search) {
      key.preventDefault();
      search.select();
    }
  });
  addEventListener('hashchange', route);
  document.body.append(h('header', h('b', 'lungo'), h('span.title', {title: run.about}, run.title), nav, search), content);
  route();
}

const link = (method, bci) => method.index < 0 ? method.short :
  h('a.method', {href: `#method/${method.index}${bci === undefined ? '' : '/' + bci}`, title: method.full + method.parameters}, method.short);

// signature is a link with the package and the parameters around it.
const signature = method =>
  [h('span.faint', method.owner.slice(0, method.owner.lastIndexOf('.') + 1)), link(method), h('span.faint', method.parameters)];

const badge = (kind, text = kind) => h('span.badge.' + kind, text);
const legend = () => h('.legend', MODES.map(mode => badge(mode)));
const tickBar = (ticks, whole) => bar(ticks.map((n, mode) => [n, paint(mode)]), whole);
const moment = ms => count(Math.floor(ms)) + (ms % 1).toFixed(3).slice(1, 3) + ' ms';
