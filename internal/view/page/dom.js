// Building the document, and formatting numbers. Strings become text nodes, never markup.

// h('td.number', {title: 'x'}, child, ...) makes an element. The properties are optional, arrays of
// children are flattened, and null, undefined and false are left out.
function h(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag || 'div');
  element.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    const {style, ...properties} = children.shift();
    Object.assign(element, properties);
    Object.assign(element.style, style);
  }
  return fill(element, children);
}

// fill replaces the children of an element.
function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false) element.append(child);
  }
  return element;
}

const card = (title, hint, ...content) => h('section.card', h('h2', title), hint && h('p.hint', hint), content);
const colour = name => getComputedStyle(document.documentElement).getPropertyValue('--' + name).trim();
const sum = values => values.reduce((a, b) => a + b, 0);
const largest = values => values.reduce((a, b) => Math.max(a, b), 0);

const numbers = new Intl.NumberFormat('en');
const count = n => numbers.format(n);
const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? '' : 's'}`;
const digits = n => String(Number(n.toPrecision(3)));
const percent = (part, whole) => (100 * part / (whole || 1)).toFixed(1) + '%';
const bytes = n => n >= 1 << 20 ? digits(n / (1 << 20)) + ' MiB' : n >= 1024 ? digits(n / 1024) + ' KiB' : n + ' B';
const duration = ms => ms >= 1000 ? digits(ms / 1000) + ' s' : ms >= 1 || ms === 0 ? digits(ms) + ' ms' : digits(ms * 1000) + ' µs';

// table shows rows a page at a time. A column has a title and a cell function, and may have a key
// function, by which a click on the title sorts, and number, to align it right.
function table(columns, rows, pageSize = 100) {
  const body = h('tbody'), more = h('button.more', {onclick: extend});
  const kind = column => column.number ? '.number' : column.wide ? '.wide' : '';
  let sorted;
  function extend() {
    for (const row of rows.slice(body.rows.length, body.rows.length + pageSize)) {
      body.append(h('tr', columns.map(column => h('td' + kind(column), column.cell(row)))));
    }
    more.hidden = body.rows.length === rows.length;
    more.textContent = `Show more (${count(rows.length - body.rows.length)} left)`;
  }
  function sort(column) {
    const order = (a, b) => (a > b) - (a < b), sign = column.number ? -1 : 1;
    rows = sorted === column ? rows.toReversed() : rows.toSorted((a, b) => sign * order(column.key(a), column.key(b)));
    sorted = column;
    fill(body);
    extend();
  }
  if (rows.length === 0) return h('p.hint', 'None.');
  extend();
  const titles = columns.map(column =>
    h('th' + kind(column), column.key ? h('button', {onclick: () => sort(column), title: 'Sort'}, column.title) : column.title));
  return h('.table', h('table', h('thead', h('tr', titles)), body), more);
}

// bar draws parts, each a value and a CSS colour, as shares of a whole.
const bar = (parts, whole) => h('span.bar', parts.map(([value, background]) =>
  value > 0 && h('i', {style: {width: percent(value, whole), background}})));
