// The charts over time.

// buckets counts the samples of each mode in equal spans, each long enough to hold a few.
function buckets(run, most, fewestSamples) {
  const ticks = Math.min(run.samples.length, run.duration / (run.interval || 1));
  const n = Math.max(1, Math.min(most, Math.floor(ticks / fewestSamples)));
  const width = run.duration / n || 1;
  const all = Array.from({length: n}, (_, i) => ({start: i * width, end: (i + 1) * width, ticks: MODES.map(() => 0)}));
  for (const {time, mode} of run.samples) all[Math.max(0, Math.min(n - 1, Math.floor(time / width)))].ticks[mode]++;
  return all;
}

const wholeRun = run => ({range: (_, min, max) => max > min ? [min, max] : [0, run.duration || 1]});

// timeline stacks three charts that zoom together, and calls zoomed with the times that they show.
function timeline(run, zoomed) {
  const shared = {x: duration, legend: {show: false}, cursor: {y: false, points: {show: false}, sync: {key: 'timeline'}}};
  const inner = {...shared, xAxis: {size: 0, values: () => []}};
  const ends = [[0, run.duration]];

  // Each area is the sum of a mode and those before it, and the largest is drawn first.
  const spans = buckets(run, 200, 4), last = spans.at(-1), order = [3, 2, 1, 0];
  const share = (span, mode) => sum(span.ticks.slice(0, mode + 1)) / (sum(span.ticks) || 1) * 100;
  const tiers = chart({
    ...inner, height: 96, y: n => n + '%', scales: {x: wholeRun(run), y: {range: [0, 100]}}, padding: [8, 24, 6, 0],
    series: [{}, ...order.map(mode => ({fill: colour(MODES[mode]), width: 0, points: {show: false}, paths: uPlot.paths.stepped({align: 1})}))],
    hooks: {setScale: [(plot, key) => key === 'x' && plot.status && zoomed(plot.scales.x.min, plot.scales.x.max)]},
  }, [[...spans.map(s => s.start), run.duration], ...order.map(mode => [...spans, last].map(s => share(s, mode)))]);

  const instants = kind => run.events.filter(e => e.kind === kind).map(e => [e.time, 0]);
  const compiled = tier => run.compilations.filter(c => c.tier === tier).map(c => [c.time, c.took]);
  const lanes = [
    ['template', 'template', compiled(1)], ['optimized', 'optimized', compiled(2)], ['retired', 'faint', instants('retired')],
    ['deopt', 'alarm', instants('deoptimized')], ['gc', 'collection', run.collections.map(c => [c.time, c.pause])],
  ];
  const events = chart({
    ...inner, height: 86, y: lane => lanes[Math.floor(lane)][0], padding: [2, 24, 2, 0],
    scales: {x: wholeRun(run), y: {range: [0, lanes.length], dir: -1}},
    yAxis: {splits: lanes.map((_, i) => i + 0.5), grid: {show: false}},
    series: [{}, {paths: () => null, points: {show: false}}], hooks: {draw: [plot => drawLanes(plot, lanes)]},
  }, [...ends, [0, 0]]);

  const levels = run.collections.flatMap(c => [[c.time - c.pause, c.before], [c.time, c.after]]);
  const heap = chart({
    ...shared, height: levels.length ? 86 : 34, y: n => levels.length ? digits(n) + ' MiB' : '', scales: {x: wholeRun(run)}, yAxis: {space: 22},
    series: [{}, {stroke: colour('collection'), fill: colour('collection') + '30', points: {show: false}}],
  }, [[0, ...levels.map(l => l[0]), run.duration], [0, ...levels.map(l => l[1] / (1 << 20)), null]]);
  return [tiers, events, heap];
}

// drawLanes draws each event as a box that ends at its time, and is as long as it took.
function drawLanes(plot, lanes) {
  const {ctx, bbox} = plot, height = bbox.height / lanes.length;
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  lanes.forEach(([, name, events], lane) => {
    ctx.fillStyle = colour(name);
    for (const [end, took] of events) {
      const left = plot.valToPos(end - took, 'x', true), width = plot.valToPos(end, 'x', true) - left;
      ctx.fillRect(left, bbox.top + (lane + 0.15) * height, Math.max(width, 1.5 * devicePixelRatio), 0.7 * height);
    }
  });
  ctx.restore();
}

function warmUp(run) {
  const spans = buckets(run, 50, 10);
  let next = 0, cost = 0;
  const costs = spans.map(({end}) => {
    for (; run.compilations[next]?.time <= end; next++) cost += run.compilations[next].took;
    return cost;
  });
  const shares = spans.map(({ticks: [interpreted, template, optimized]}) =>
    interpreted + template + optimized ? 100 * (template + optimized) / (interpreted + template + optimized) : null);
  const times = [0, ...spans.map(s => s.end)], shared = {x: duration, cursor: {y: false, sync: {key: 'warm-up'}}};
  const line = (label, name) => [{label: 'at'}, {label, stroke: colour(name), fill: colour(name) + '25', width: 2, spanGaps: true, points: {show: false}}];
  return [
    chart({...shared, height: 120, y: n => Math.round(n) + '%', scales: {y: {range: [0, 100]}}, series: line('in compiled code', 'optimized')}, [times, [0, ...shares]]),
    chart({...shared, height: 96, y: duration, yAxis: {space: 18}, series: line('spent compiling', 'faint')}, [times, [0, ...costs]]),
  ];
}
