import { readFile } from 'node:fs/promises';

/** A module hook for Node: `import text from './FILE?raw'` gives the file's text, as it does in Vite. */
export async function load(url, context, nextLoad) {
  if (!new URL(url).searchParams.has('raw')) return nextLoad(url, context);
  const text = await readFile(new URL(url), 'utf8');
  return { format: 'module', source: `export default ${JSON.stringify(text)};`, shortCircuit: true };
}
