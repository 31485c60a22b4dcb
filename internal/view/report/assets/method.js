// The view of one method: its story, its code, and the inside of each compilation.

async function methodPage(run, method, bci) {
  const details = await run.details(method);
  const {compilations, callers, history} = details, sites = run.sites.filter(s => s.method === method);
  const code = h('div'), inside = h('.stack');
  const choice = h('select', {ariaLabel: 'Compilation', hidden: compilations.length === 0, onchange: choose}, compilations.map(c =>
    h('option', `#${c.id} ${MODES[c.tier]}${c.loop ? ' for a loop' : ''}, at ${moment(c.time)}, ${bytes(c.bytes)}${c.retired ? ', retired' : ''}`)));
  choice.selectedIndex = compilations.findIndex(c => c.best);
  function choose() {
    const compilation = compilations[choice.selectedIndex];
    fill(code, codePanes(details, compilation, bci));
    fill(inside, compilation && insideOf(run, compilation));
    inside.hidden = !inside.firstChild;
  }
  choose();

  return [
    h('.row',
      h('section.card', h('h1', signature(method)), h('p.hint', details.origin), h('.verdict', details.verdict.map(sentence => h('p', sentence))),
        history.length > 0 && h('.history', table([
          {title: 'Time', number: true, cell: ([time]) => moment(time)},
          {title: 'Event', cell: ([, kind, , tier]) => badge(tier === 2 && kind === 'compiled' ? 'optimized' : kind, kind)},
          {title: '', wide: true, cell: ([, , text]) => text},
        ], history, 6))),
      details.counters.length > 0 && h('section.card.aside', h('h2', 'Counters'), counterChart(details.counters))),
    h('section.card', h('.heading', h('h2', 'Code'), choice),
      h('p.hint', 'Click a line to find it in the other listings. The figures in the margin are samples, which land on calls and back edges.'), code),
    inside,
    sites.length > 0 && card('Call sites', null, table([{title: 'At', cell: s => s.place}, ...siteColumns], sites)),
    callers.length > 0 && card('Where compiled code calls it', null, table([
      {title: 'Call', wide: true, cell: ([caller, place]) => [link(run.method(caller)), ', ' + place]},
      {title: 'In the code of', wide: true, cell: ([, , owner, id, tier]) => [link(run.method(owner)), ` #${id} `, badge(MODES[tier])]},
      {title: 'Decision', wide: true, cell: ([, , , , , inlined, text]) => outcome(inlined, text)},
    ], callers.toReversed(), 20)),
  ];
}

const outcome = (done, text) => [h(done ? 'b.yes' : 'b.alarm', done ? '✓ ' : '✗ '), text];

function insideOf(run, {id, tier, inlining, remarks, assumes, graphs}) {
  return [
    inlining.length > 0 && card(`Inlining in code #${id}`, null, table([
      {title: 'Callee', cell: ([depth, callee]) => h('span', {style: {paddingLeft: 18 * depth + 'px'}}, link(run.method(callee)))},
      {title: 'Called at', cell: ([, , place]) => place},
      {title: 'Bytecode', number: true, cell: ([, , , size]) => bytes(size)},
      {title: 'Decision', wide: true, cell: ([, , , , inlined, text]) => outcome(inlined, text)},
    ], inlining)),
    remarks.length > 0 && card(`The optimizer’s remarks on code #${id}`, null, table([
      {title: 'At', cell: ([method, bci, place]) => [link(run.method(method), bci), ', ' + place]},
      {title: 'Pass', key: remark => remark[3], cell: ([, , , pass]) => pass},
      {title: 'Remark', wide: true, cell: ([, , , , applied, text]) => outcome(applied, text)},
    ], remarks)),
    assumes.length > 0 && card(`What code #${id} assumes`, 'A new class that overrides one of these methods deoptimizes it.', table([
      {title: 'Assumption', wide: true, cell: text => text},
    ], assumes, 8)),
    tier === 2 && graphs.length === 0 && card(`The graph of code #${id}`, 'Not recorded. Run with -XX:CompileCommand=print,Class::method to see it after each pass.'),
    graphs.length > 0 && card(`The graph of code #${id}`, 'After each pass, beside the graph that the pass was given. The lines that differ are marked, and a pass that changed nothing is pale.', graphViewer(graphs)),
  ];
}

function graphViewer(graphs) {
  const panes = h('.panes'), passes = h('.passes', graphs.map(([pass, text], i) =>
    h(text === graphs[i - 1]?.[1] ? 'button.idle' : 'button', {onclick: () => show(i)}, pass)));
  function show(i) {
    const side = (own, other, change) => {
      const others = new Set((graphs[other] ?? graphs[own])[1].split('\n'));
      return pane('after ' + graphs[own][0], graphs[own][1].split('\n').map(line => h(others.has(line) ? '.line' : '.line.' + change, line || ' ')));
    };
    [...passes.children].forEach((button, j) => button.classList.toggle('current', i === j));
    fill(panes, i > 0 && side(i - 1, i, 'removed'), side(i, i - 1, 'added'));
  }
  show(graphs.findLastIndex(([, text], i) => text !== graphs[i - 1]?.[1]));
  return [passes, panes];
}
