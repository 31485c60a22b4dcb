// The first view: the timeline, the warm-up, and the profile of the chosen part of the run.

function overview(run, onSearch) {
  const flame = flameGraph(run), hottest = h('div'), chosen = h('span');
  const threads = Object.entries(run.threads);
  const thread = h('select', {ariaLabel: 'Thread', hidden: threads.length < 2, onchange: update},
    h('option', {value: ''}, 'All threads'), threads.map(([id, name]) => h('option', {value: id}, name)));
  let from = 0, to = Infinity;

  function update() {
    const samples = run.samples.filter(s => s.time >= from && s.time <= to && (!thread.value || s.thread === +thread.value));
    const whole = from <= 0 && to >= run.duration;
    fill(chosen, plural(samples.length, 'sample'), whole ? '' : ` from ${duration(from)} to ${duration(to)}`);
    flame.show(samples);
    fill(hottest, hotMethods(run, samples));
  }
  update();
  onSearch(flame.highlight);
  const zoomed = (min, max) => {
    [from, to] = [min, max];
    update();
  };
  return [
    h('dl.card.facts', run.facts.map(({Label, Text}) => h('div', h('dt', Label), h('dd', Text)))),
    h('.row',
      h('section.card.timeline', h('.heading', h('h2', 'Timeline'), legend()),
        h('p.hint', 'Drag to zoom, and to profile only that time. Double-click to return.'), timeline(run, zoomed)),
      card('Warm-up', 'The share of the samples that found compiled code, and what compiling had cost.', warmUp(run))),
    h('section.card', h('.heading', h('h2', 'Flame graph'), thread, legend()),
      h('p.hint', chosen, '. Callers are above, and a frame is split by the tiers that it ran in. Click to zoom.'), flame.element),
    card('Where the time went', null, hottest),
  ];
}

function hotMethods(run, samples) {
  const ticks = new Map();
  for (const {stack, mode} of samples) {
    const {method} = run.stacks[stack];
    if (!ticks.has(method)) ticks.set(method, MODES.map(() => 0));
    ticks.get(method)[mode]++;
  }
  const rows = [...ticks].sort((a, b) => sum(b[1]) - sum(a[1]));
  return table([
    {title: 'Self', number: true, cell: ([, ticks]) => percent(sum(ticks), samples.length)},
    {title: 'By tier', cell: ([, ticks]) => tickBar(ticks, sum(rows[0][1]))},
    {title: 'Method', wide: true, cell: ([method]) => signature(method)},
    {title: 'Ended as', cell: ([method]) => ending(method)},
  ], rows, 15);
}
