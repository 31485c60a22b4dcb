// The collector's view: the generations, the ages of the survivors and the pauses, over time.

const PAUSES = {Young: 'template', Mixed: 'optimized', Remark: 'interpreter', Full: 'alarm'};
const pauseKind = c => c.full ? 'Full' : Object.hasOwn(PAUSES, c.part) ? c.part : 'Young';

function collectorPage(run) {
  if (run.collections.length === 0) return card('Collector', 'The run had no collections.');
  const shared = {x: duration, scales: {x: wholeRun(run)}, cursor: {y: false, points: {show: false}, sync: {key: 'collector'}}};
  return [
    card('Generations', 'What each holds before and after every pause. Drag to zoom, and double-click to return.', generationChart(run, shared)),
    card('Ages', 'The survivors of each young collection, by how many they have survived.', ageChart(run, shared)),
    card('Pauses', run.cycles.length > 0 && 'A concurrent cycle was under way in the shaded times.', pauseChart(run, shared), pauseTable(run)),
  ];
}

// stacked draws layers on top of each other, the first at the bottom. A layer is a label, a colour and a value for each time.
function stacked(options, times, layers, paths) {
  const sums = layers.map((_, top) => times.map((_, i) => sum(layers.slice(0, top + 1).map(([, , values]) => values[i]))));
  const series = layers.map(([label, fill, values]) => ({
    label, fill, width: 0, paths, points: {show: false}, value: (_plot, _sum, _series, i) => i == null ? '–' : bytes(values[i]),
  }));
  return chart({...options, y: bytes, series: [{label: 'at'}, ...series.toReversed()]}, [times, ...sums.toReversed()]);
}

// A recording without the generations' sizes has only that of the whole heap.
function generationChart(run, shared) {
  const times = run.collections.flatMap(c => [c.time - c.pause, c.time]), sizes = sides => run.collections.flatMap(sides);
  return stacked(shared, times, run.collections.some(c => sum(c.eden) + sum(c.old) > 0) ? [
    ['old', colour('collection'), sizes(c => c.old)], ['survivor', colour('interpreter'), sizes(c => c.survivor)], ['eden', colour('template'), sizes(c => c.eden)],
  ] : [['heap', colour('collection'), sizes(c => [c.before, c.after])]]);
}

function ageChart(run, shared) {
  const young = run.collections.filter(c => !c.full), oldest = largest(young.map(c => c.ages.length));
  if (oldest === 0) return h('p.hint', 'None were recorded.');
  const layers = Array.from({length: oldest}, (_, age) =>
    [`age ${age + 1}`, `hsl(${210 - 210 * age / Math.max(1, oldest - 1)} 65% 62%)`, [...young, young.at(-1)].map(c => c.ages[age] ?? 0)]);
  return stacked({...shared, height: 130}, [...young.map(c => c.time), run.duration], layers, uPlot.paths.stepped({align: 1}));
}

function pauseChart(run, shared) {
  const kinds = Object.keys(PAUSES).filter(kind => run.collections.some(c => pauseKind(c) === kind));
  const series = kinds.map(label => ({label, stroke: colour(PAUSES[label]), paths: () => null, points: {show: true, size: 5, fill: colour(PAUSES[label])}}));
  const shade = ({ctx, bbox, valToPos}) => {
    ctx.fillStyle = colour('collection') + '30';
    for (const [end, took] of run.cycles) {
      const left = Math.max(bbox.left, valToPos(end - took, 'x', true)), right = Math.min(bbox.left + bbox.width, valToPos(end, 'x', true));
      ctx.fillRect(left, bbox.top, Math.max(0, right - left), bbox.height);
    }
  };
  return chart({...shared, y: duration, series: [{label: 'at'}, ...series], hooks: {drawAxes: [shade]}},
    [run.collections.map(c => c.time), ...kinds.map(kind => run.collections.map(c => pauseKind(c) === kind ? c.pause : null))]);
}

function pauseTable(run) {
  const rows = Object.keys(PAUSES).map(kind => [kind, run.collections.filter(c => pauseKind(c) === kind).map(c => c.pause).sort((a, b) => a - b)]);
  const percentile = (title, share) => ({title, number: true, cell: ([, pauses]) => duration(pauses[Math.ceil(share * pauses.length) - 1])});
  return table([
    {title: 'Kind', wide: true, cell: ([kind]) => kind}, {title: 'Pauses', number: true, cell: ([, pauses]) => count(pauses.length)},
    {title: 'In all', number: true, cell: ([, pauses]) => duration(sum(pauses))},
    percentile('Median', 0.5), percentile('99%', 0.99), percentile('Longest', 1),
  ], rows.filter(([, pauses]) => pauses.length > 0));
}
