const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs each of `cases` in turn, `rounds` times over, so that they share the machine's noise. Prints and returns the medians. */
export async function medians(rounds, cases) {
  const runs = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) for (const name in cases) runs[name].push(await cases[name]());
  const summarise = (all) =>
    Object.fromEntries(
      Object.keys(all[0]).map((figure) => [figure, Number(median(all.map((run) => run[figure])).toFixed(1))]),
    );
  const table = Object.fromEntries(Object.entries(runs).map(([name, all]) => [name, summarise(all)]));
  console.table(table);
  return table;
}
