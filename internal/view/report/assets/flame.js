// The flame graph. It draws only the frames that are wide enough to see, so its size follows the screen's.

function flameGraph(run) {
  const ROW = 19, NARROWEST = 1 / 600;
  const boxes = h('.flame'), status = h('.status');
  let root, focus, matches = null;

  // merge builds the tree of calls, with one node for a method wherever its callers are the same methods.
  function merge(samples) {
    const weights = new Uint32Array(run.stacks.length), nodes = [];
    const node = (parent, method) => ({parent, method, total: 0, ticks: MODES.map(() => 0), children: new Map()});
    for (const {stack} of samples) weights[stack]++;
    for (let i = weights.length - 1; i >= 0; i--) {
      if (run.stacks[i].caller >= 0) weights[run.stacks[i].caller] += weights[i];
    }
    const top = {...node(null, null), total: samples.length};
    run.stacks.forEach(({caller, method, mode}, i) => {
      if (weights[i] === 0) return;
      const parent = nodes[caller] ?? top;
      if (!parent.children.has(method)) parent.children.set(method, node(parent, method));
      nodes[i] = parent.children.get(method);
      nodes[i].total += weights[i];
      nodes[i].ticks[mode] += weights[i];
    });
    return top;
  }

  function gradient({ticks, total}) {
    let done = 0;
    return `linear-gradient(90deg, ${ticks.map((n, mode) => `${paint(mode)} 0 ${percent(done += n, total)}`).join()})`;
  }

  function describe(node) {
    const tiers = node.ticks.flatMap((n, mode) => n ? `${percent(n, node.total)} ${MODES[mode]}` : []).join(', ');
    return `${plural(node.total, 'sample')} (${percent(node.total, root.total)})${tiers && ': ' + tiers}`;
  }

  function draw() {
    const all = [];
    let rows = 0;
    const box = (node, depth, left, width) => {
      const dim = matches && node.method && !matches(node.method.key);
      rows = Math.max(rows, depth + 1);
      all.push(h(dim ? '.frame.dim' : '.frame', {
        title: `${node.method?.full ?? 'all'}\n${describe(node)}`,
        style: {top: depth * ROW + 'px', left: 100 * left + '%', width: 100 * width + '%', background: node.method ? gradient(node) : ''},
        onclick: () => { focus = node; draw(); },
      }, width > 0.015 && (node.method?.short ?? 'all')));
    };
    const above = [];
    for (let node = focus.parent; node; node = node.parent) above.unshift(node);
    above.forEach((node, depth) => box(node, depth, 0, 1));
    for (const pending = [[focus, above.length, 0]]; pending.length;) {
      let [node, depth, left] = pending.pop();
      box(node, depth, left, node.total / focus.total);
      for (const child of [...node.children.values()].sort((a, b) => b.total - a.total)) {
        if (child.total / focus.total >= NARROWEST) pending.push([child, depth + 1, left]);
        left += child.total / focus.total;
      }
    }
    fill(boxes, root.total ? h('div', {style: {height: rows * ROW + 'px'}}, all) : h('p.hint', 'No samples.'));
    fill(status, focus.method && [signature(focus.method), ' · ', describe(focus)]);
    if (matches) status.append(h('div', `The search matches ${percent(matched(), root.total)} of the samples. `, h('a', {href: '#methods'}, 'List the methods')));
  }

  function matched() {
    let total = 0;
    for (const pending = [root]; pending.length;) {
      const node = pending.pop();
      if (node.method && matches(node.method.key)) total += node.total;
      else pending.push(...node.children.values());
    }
    return total;
  }

  return {
    element: [status, boxes],
    show(samples) { root = focus = merge(samples); draw(); },
    highlight(query) { matches = query.trim() ? matcher(query) : null; draw(); },
  };
}
