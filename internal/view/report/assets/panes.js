// Source, bytecode, register code and machine code, side by side and linked.

const pane = (title, lines, note) => h('.pane', h('h3', title, note && h('span.faint', {title: note}, ' ' + note)), h('.lines', lines));

function codePanes({source, bytecode, registerCode, ticks, file, path}, compilation, chosenBCI) {
  // Every row has a source line, and all but the source's have a group: the BCI of an instruction of
  // register code. A bytecode that has none of its own was folded into a later one, or a store into an earlier.
  const rows = [], own = new Set(registerCode.map(([bci]) => bci)), groups = new Map();
  let next;
  for (const [bci] of bytecode.toReversed()) groups.set(bci, next = own.has(bci) ? bci : next);
  bytecode.forEach(([bci, , text], i) => {
    if (i > 0 && !own.has(bci) && /^.store/.test(text)) groups.set(bci, groups.get(bytecode[i - 1][0]));
  });

  function row(line, group, label, text, samples) {
    const element = h('.line', {onclick: () => select(entry)}, h('span.ticks', blank(samples)), h('span.label', label), h('span', text));
    const entry = {line, group, element};
    rows.push(entry);
    return element;
  }

  function select(chosen) {
    const scrolled = new Set([chosen.byAddress ? null : chosen.element.parentNode]);
    for (const {line, group, element} of rows) {
      const near = line > 0 && line === chosen.line;
      const exact = chosen.group === undefined || group === undefined ? near : group === chosen.group;
      element.classList.toggle('near', near);
      element.classList.toggle('chosen', exact);
      const list = element.parentNode;
      if (exact && !scrolled.has(list)) {
        scrolled.add(list);
        const top = element.offsetTop - list.scrollTop;
        if (top < 0 || top > list.clientHeight - 40) list.scrollTop = element.offsetTop - list.clientHeight / 3;
      }
    }
  }

  const lineTicks = new Map();
  for (const [bci, line] of bytecode) lineTicks.set(line, (lineTicks.get(line) ?? 0) + (ticks?.[bci] ?? 0));
  const indent = (source ?? []).reduce((least, [, text]) => text.trim() ? Math.min(least, text.search(/\S/)) : least, Infinity);
  const missing = text => h('p.hint', text);
  const machineCode = compilation?.machineCode.map(([index, note, text], i, all) => {
    const [group, line] = registerCode[index] ?? [];
    return [note && note !== all[i - 1]?.[1] && h('.line.note', '; ' + note), text.split('\n').map(instruction => row(line, group, ...instruction.split('\t')))];
  });
  const unlisted = 'Not recorded, as the method was not compiled or inlined.';
  const panes = h('.panes.code',
    pane('Source', source?.map(([line, text]) => row(line, undefined, line, text.slice(indent), lineTicks.get(line))) ??
      missing(file ? `${file} was not found. Give its folder or archive to lungo-view html with -source.` : 'The class names no source file.'), path),
    pane('Bytecode', bytecode.length ? bytecode.map(([bci, line, text]) => row(line, groups.get(bci), bci, text.replace(/ {2,}(?=\S)/g, ' '), ticks?.[bci])) : missing(unlisted)),
    pane('Register code', registerCode.length ? registerCode.map(([bci, line, text], index) => row(line, bci, index, text)) : missing(unlisted)),
    pane('Machine code', machineCode ?? missing('Never compiled.')));

  // Begin at the place in the address, or else at the hottest.
  const hottest = Object.entries(ticks ?? {}).sort((a, b) => b[1] - a[1])[0]?.[0];
  const group = groups.get(Number(chosenBCI ?? hottest)), start = group !== undefined && rows.find(r => r.group === group);
  if (start) requestAnimationFrame(() => select({...start, byAddress: true}));
  return panes;
}
