// The searchable lists: methods, counters, call sites and events.

// listing is a card whose rows follow the search box and a choice among filters.
function listing({title, hint, rows, key, filters, draw}, onSearch) {
  const found = h('span.hint.found'), body = h('div'), keys = rows.map(key);
  const choice = h('select', {ariaLabel: 'Show', onchange: () => update()}, Object.keys(filters).map(name => h('option', name)));
  let matches;
  function update() {
    const kept = rows.filter((row, i) => filters[choice.value](row) && matches(keys[i]));
    found.textContent = `${count(kept.length)} of ${count(rows.length)}`;
    fill(body, draw(kept));
  }
  onSearch(query => { matches = matcher(query); update(); });
  return h('section.card', h('.heading', h('h2', title), choice, found), h('p.hint', hint), body);
}

const ending = m => m.mode > 0 ? badge(MODES[m.mode]) : m.refusal ? [badge('refused'), ' ', m.refusal] : badge('interpreter', m.inlined ? 'inlined' : 'interpreter');
const blank = (n, format = count) => n ? format(n) : '';
const oneOf = (field, values) => Object.fromEntries([['all', () => true], ...values.map(value => [value, row => row[field] === value])]);

function methodList(run, onSearch) {
  const rows = run.methods.toSorted((a, b) => b.self - a.self || b.total - a.total || b.compilations - a.compilations);
  const share = n => percent(n, run.samples.length);
  return listing({
    title: 'Methods', hint: 'Every method that ran. Open one to see why it was compiled or was not.', rows, key: m => m.key,
    filters: {all: () => true, compiled: m => m.compilations, optimized: m => m.mode === 2, 'never compiled': m => !m.compilations,
      inlined: m => m.inlined, deoptimized: m => m.deopts, refused: m => m.refusal},
    draw: kept => table([
      {title: 'Method', wide: true, key: m => m.key, cell: signature},
      {title: 'Ended as', key: m => m.mode, cell: ending},
      {title: 'Self', number: true, key: m => m.self, cell: m => blank(m.self, share)},
      {title: 'By tier', cell: m => tickBar(m.ticks, rows[0].self)},
      {title: 'Total', number: true, key: m => m.total, cell: m => blank(m.total, share)},
      {title: 'Compilations', number: true, key: m => m.compilations, cell: m => blank(m.compilations)},
      {title: 'Compile time', number: true, key: m => m.compileTime, cell: m => blank(m.compileTime, duration)},
      {title: 'Deopts', number: true, key: m => m.deopts, cell: m => blank(m.deopts)},
    ], kept),
  }, onSearch);
}

function counterList(run, onSearch) {
  const CHARTED = 8;
  const rows = run.methods.filter(m => m.nearest).sort((a, b) => b.nearest.progress - a.nearest.progress || b.total - a.total);
  function climb(methods) {
    const holder = h('div', {style: {minHeight: '260px'}});
    Promise.all(methods.map(run.details)).then(details => fill(holder, counterChart(details.flatMap(({counters}, i) =>
      counters.filter(c => c.subject === methods[i].nearest.subject).map(c => ({...c, subject: `${methods[i].short}: ${c.subject}`}))))));
    return holder;
  }
  return listing({
    title: 'Counters', hint: `Each method’s counter that came nearest to its threshold. The chart follows the first ${CHARTED} rows.`, rows, key: m => m.key,
    filters: {all: () => true, 'below the threshold': m => m.nearest.progress < 1, 'reached it': m => m.nearest.progress === 1},
    draw: kept => [kept.length > 0 && climb(kept.slice(0, CHARTED)), table([
      {title: 'Method', wide: true, cell: signature},
      {title: 'Counter', cell: m => m.nearest.subject},
      {title: 'Count', number: true, cell: m => count(m.nearest.count)},
      {title: 'Threshold', number: true, cell: m => blank(m.nearest.threshold)},
      {title: 'Progress', cell: m => h('span.track', bar([[m.nearest.progress, paint(m.nearest.progress < 1 ? 0 : 1)]], 1))},
      {title: 'Ended as', cell: ending},
    ], kept)],
  }, onSearch);
}

// counterChart shows counters as shares of their thresholds, or as they are if they have none.
function counterChart(counters) {
  if (counters.length === 0) return null;
  const relative = counters.every(c => c.threshold > 0);
  const data = uPlot.join(counters.map(({points, threshold}) => [points.map(p => p[0]), points.map(p => relative ? 100 * p[1] / threshold : p[1])]));
  return chart({
    height: 200, x: duration, y: relative ? n => n === 100 ? 'threshold' : digits(n) + '%' : count,
    scales: relative ? {y: {range: [0, 104]}} : {},
    series: [{label: 'at'}, ...counters.map((c, i) =>
      ({label: c.subject, stroke: `hsl(${(215 + i * 137.5) % 360} 65% 50%)`, width: 2, spanGaps: true, points: {show: true, size: 5}}))],
  }, data);
}

const STATES = ['megamorphic', 'polymorphic', 'monomorphic'];

const siteColumns = [
  {title: 'Calls', wide: true, cell: s => h('span', {title: s.named}, s.named.split('.').slice(-2).join('.'))},
  {title: 'Cache', key: s => s.state, cell: s => badge(s.state)},
  {title: 'Receivers, in the order met', wide: true, cell: s => s.receivers.map(r =>
    h('div', {title: r.name}, h('a', r.selected.index >= 0 ? {href: '#method/' + r.selected.index} : {}, simpleName(r.name)), h('span.faint', ' at ' + moment(r.time))))},
];

const siteList = (run, onSearch) => listing({
  title: 'Call sites', hint: 'The virtual and interface calls, with the fullest caches in the busiest methods first. A megamorphic site records no more receivers.',
  rows: run.sites.toSorted((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state) || b.method.self - a.method.self || b.method.total - a.method.total),
  key: s => s.method.key + searchKey(` ${s.named} ${s.receivers.map(r => r.name).join(' ')}`), filters: oneOf('state', STATES),
  draw: kept => table([{title: 'In', wide: true, cell: s => [link(s.method, s.bci), ', ' + s.place]}, ...siteColumns], kept),
}, onSearch);

function eventList(run, onSearch) {
  const collections = run.collections.map(c => ({
    time: c.time, kind: 'collection', text: `${pauseKind(c)} (${c.reason}): ${bytes(c.before)} to ${bytes(c.after)} in ${duration(c.pause)}.`,
  }));
  return listing({
    title: 'Events', hint: 'What the compilers and the collector did, in order.', rows: run.events.concat(collections).sort((a, b) => a.time - b.time),
    key: e => `${e.method?.key ?? ''} ${searchKey(e.text)}`, filters: oneOf('kind', ['compiled', 'refused', 'retired', 'deoptimized', 'collection']),
    draw: kept => table([
      {title: 'Time', number: true, cell: e => moment(e.time)},
      {title: 'Event', cell: e => badge(e.kind)},
      {title: 'Method', wide: true, cell: e => e.method && link(e.method)},
      {title: '', wide: true, cell: e => e.text},
    ], kept),
  }, onSearch);
}
