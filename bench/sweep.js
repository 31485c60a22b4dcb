// The page of a sweep: each setting's warm-up curve, and bars for what it gained and cost.

function main(sweep) {
  const all = sweep.Outcomes ?? [];
  all.forEach((o, i) => o.colour = o.Peer ? colour('faint') : `hsl(${(215 + i * 137.5) % 360} 65% 50%)`);

  const curves = () => chart({
    height: 380, x: duration, y: duration,
    scales: {y: {distr: 3, log: 10}},
    yAxis: {filter: (_, ticks) => ticks.map(tick => /^[125]e/.test(tick.toExponential(0)) ? tick : null)},
    series: [{label: 'since launch'}, ...all.map(o =>
      ({label: o.Name, stroke: o.colour, width: 2, dash: o.Peer ? [6, 4] : [], spanGaps: true, points: {show: true, size: 4}}))],
  }, uPlot.join(all.map(o => [o.Ends, o.Calls])));

  const bars = (title, hint, quantity) => card(title, hint, table([
    {title: 'Setting', wide: true, cell: o => o.Name},
    {title: 'Median', number: true, key: quantity, cell: o => quantity(o) ? duration(quantity(o)) : '–'},
    {title: '', cell: o => bar([[quantity(o), o.colour]], largest(all.map(quantity)))},
  ], all));

  document.body.append(h('main',
    h('h1', sweep.Program),
    sweep.Notes?.map(note => h('.card.alarm', note)),
    all.length > 0 && card('Warm-up', `How long each of ${sweep.Calls} calls of main took, at the time when it ended. Lower is faster.`, curves()),
    h('.row',
      bars('Time to peak speed', 'From launch to the first call within 10% of that setting’s own peak.', o => o.ToPeak),
      bars('A call at peak speed', 'The median of the last quarter of the calls.', o => o.Peak)),
    h('.row',
      bars('Total time', 'From launch to exit.', o => o.Total),
      bars('Compile cost', 'The time in all compilers, as each VM reports it.', o => o.Compile))));
}
