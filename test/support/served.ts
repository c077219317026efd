import { setTimeout as sleep } from 'node:timers/promises';
import { startPatchcourt } from './cli.ts';

/** Starts the built console's server on a folder. `home` takes its list of recent competitions. */
export async function serveFolder(folder: string, home: string, env = {}) {
  const { child, output, ended } = startPatchcourt(['serve', folder], { PATCHCOURT_HOME: home, ...env });
  const address = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', () => output.stdout.includes('\n') && resolve(output.stdout.trim()));
    void ended.then(({ stderr }) => reject(new Error(stderr)));
  });
  const { origin, searchParams } = new URL(address);
  const headers = { authorization: `Bearer ${searchParams.get('token')}`, 'content-type': 'application/json' };
  const ask = async (path: string, method = 'GET', json?: unknown) =>
    (await fetch(`${origin}/api/${path}`, { method, headers, body: JSON.stringify(json) })).json();
  return {
    ask,
    /** The first answer that is not marked as being checked. */
    async checked(path: string) {
      for (;;) {
        const answer = await ask(path);
        if (!answer.checking) return answer;
        await sleep(50);
      }
    },
    stop() {
      child.kill();
      return ended;
    },
  };
}
