import { fileOf, type Blobs, type Tree } from '../../../model/index.ts';
import { shellScript } from '../../../sandbox/index.ts';
import updateApt from './update-apt.sh?raw';

/** It has every architecture, also those that the live archive keeps apart as ports. */
const OLD_RELEASES = 'http://old-releases.ubuntu.com/ubuntu';
/** Series with long-term support stay in the live archive for ten years or more. */
const LONG_TERM = /^ubuntu:(bionic|focal|jammy|noble|resolute|latest|(18|[2-9][02468])\.04)$/;

/** The steps of a Dockerfile that update apt's lists, ending inside a RUN line, and the files that they copy. */
export function aptUpdateOf(image: string, blobs: Blobs): { steps: string; files: Tree } {
  if (!image.startsWith('ubuntu:') || LONG_TERM.test(image)) return { steps: 'RUN apt-get update', files: [] };
  return {
    steps: `COPY update-apt.sh /tmp/\nRUN sh /tmp/update-apt.sh /etc/apt ${OLD_RELEASES} && rm /tmp/update-apt.sh`,
    files: [fileOf(blobs, 'update-apt.sh', shellScript(updateApt))],
  };
}
