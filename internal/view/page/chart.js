// Charts, drawn by uPlot in the page's colours and as wide as their place.

// chart returns an element that holds a chart. The options are uPlot's, with x and y: functions that
// format a value on that axis.
function chart({x, y, height = 170, series, xAxis, yAxis, ...options}, data) {
  const holder = h('.chart');
  const axis = (format, more) => ({
    stroke: colour('faint'), font: '11px system-ui, sans-serif', ticks: {show: false},
    grid: {stroke: colour('rule'), width: 1},
    values: (_, ticks) => ticks.map(tick => tick == null ? '' : format(tick)),
    ...more,
  });
  const shown = format => (_, value) => value == null ? '–' : format(value);
  let plot;
  const observer = new ResizeObserver(() => requestAnimationFrame(fit)); // drawing resizes the holder again
  function fit() {
    const width = holder.clientWidth;
    if (!holder.isConnected) {
      observer.disconnect();
      plot?.destroy();
      plot = null;
    } else if (plot) {
      if (width !== plot.width) plot.setSize({width, height});
    } else {
      plot = new uPlot({
        width, height, padding: [10, 24, 0, 0], ...options,
        scales: {y: {range: (_, low, high) => [0, high * 1.05 || 1]}, ...options.scales, x: {time: false, ...options.scales?.x}},
        axes: [axis(x, {size: 26, space: 80, ...xAxis}), axis(y, {size: 72, ...yAxis})],
        series: series.map((line, i) => ({value: shown(i ? y : x), ...line})),
      }, data, holder);
    }
  }
  observer.observe(holder);
  return holder;
}
