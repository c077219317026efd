import { fileOf } from '../../../src-main/model/index.ts';
import { scratchBlobs } from '../files/scratch.ts';
import { PYTHON } from './images.ts';

const STEPS = `RUN echo secret >/root/model && mkdir -p /opt/tool /data /home/linna && echo seed >/data/seed \\
  && echo old >/home/linna/cache && ln /home/linna/cache /home/linna/twin && chown -R 1000:1000 /home/linna \\
  && chmod 700 /root /home/linna && chmod 555 /opt/tool
ENV PYTHONPATH=/opt/tool
VOLUME /data`;

/** An image as repair tools have them: files in /root, a home of another user, a read-only folder and a volume. */
export async function toolImage(runner) {
  const blobs = scratchBlobs();
  const request = { arch: null, blobs, signal: new AbortController().signal, onProgress: () => undefined };
  const base = await runner.prepareImage({ ...request, source: { kind: 'packages', packages: PYTHON } });
  const context = [fileOf(blobs, 'Dockerfile', `FROM ${base.id}\n${STEPS}\n`)];
  const source = { kind: 'dockerfile', dockerfile: 'Dockerfile', context };
  return { base, image: await runner.prepareImage({ ...request, source }) };
}
