// The run: the rows that report.go wrote, as objects that refer to each other.

const MODES = ['interpreter', 'template', 'optimized', 'native'];
const paint = mode => `var(--${MODES[mode]})`;

function unpack(data) {
  const methods = data.methods.map(([owner, name, parameters, mode, ticks, total, compilations, compileTime, deopts, refusal, inlined, nearest], index) => ({
    index, owner, name, parameters, mode, ticks, total, compilations, compileTime, deopts, refusal, inlined,
    self: sum(ticks), short: `${simpleName(owner)}.${name}`, full: `${owner}.${name}`, key: searchKey(`${owner}.${name}${parameters}`),
    nearest: nearest && {subject: nearest[0], count: nearest[1], threshold: nearest[2], progress: nearest[3]},
  }));
  const nobody = {index: -1, name: '?', short: '?', full: '?', parameters: ''};
  const method = index => methods[index] ?? nobody;
  const chunks = new Map();
  return {
    ...data, methods, method,
    stacks: data.stacks.map(([caller, m, mode]) => ({caller, method: method(m), mode})),
    samples: data.samples.map(([time, stack, thread]) => ({time, stack, thread, mode: data.stacks[stack][2]})),
    compilations: data.compilations.map(([time, tier, took]) => ({time, tier: Math.min(tier, 2), took})).sort((a, b) => a.time - b.time),
    collections: data.collections.map(([time, pause, full, before, after, reason, part, eden, survivor, old, ages]) =>
      ({time, pause, full, before, after, reason, part, eden, survivor, old, ages})),
    events: data.events.map(([time, kind, m, text]) => ({time, kind, method: method(m), text})),
    sites: data.sites.map(([m, bci, place, named, state, receivers]) => ({
      method: method(m), bci, place, named, state,
      receivers: receivers.map(([name, time, selected]) => ({name, time, selected: method(selected)})),
    })),

    // details resolves to what detail.go wrote of a method.
    async details({index}) {
      const chunk = Math.floor(index / data.chunkSize);
      if (!chunks.has(chunk)) chunks.set(chunk, inflate(data.chunks[chunk]));
      return (await chunks.get(chunk))[index % data.chunkSize];
    },
  };
}

function inflate(base64) {
  const packed = Uint8Array.from(atob(base64), c => c.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}

const simpleName = name => name.slice(name.lastIndexOf('.') + 1);
const searchKey = text => text.toLowerCase().replaceAll('::', '.').replaceAll('$', '.');

// matcher returns a test of whether search keys hold every word of a query.
function matcher(query) {
  const words = searchKey(query).split(/\s+/);
  return key => words.every(word => key.includes(word));
}
