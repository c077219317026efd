import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { hashBytes } from '../../../src-main/lib/hash.ts';
import type { LockedPackage } from '../../../src-main/model/content/roster.ts';
import { scratchFolder } from './scratch.ts';

export type Deb = LockedPackage & { content: Buffer };

export function debOf(name: string, content: Buffer, version = '1.0', arch = 'all'): Deb {
  const filename = `${name}_${version.replace(/^\d+:/, '')}_${arch}.deb`;
  return { package: name, version, arch, filename, sha256: hashBytes(content), content };
}

/** A real package. `files` may include maintainer scripts, under DEBIAN/. */
export function buildDeb(name: string, fields: string, files: Record<string, string>, compression = 'xz') {
  const control = `Package: ${name}\nVersion: 1.0\nArchitecture: all\nMaintainer: nobody\nDescription: A test\n${fields}\n`;
  const root = scratchFolder({ 'DEBIAN/control': control, ...files });
  for (const path of ['.', 'DEBIAN', ...Object.keys(files)]) chmodSync(join(root, path), 0o755);
  const deb = join(scratchFolder(), 'built.deb');
  execFileSync('dpkg-deb', [`-Z${compression}`, '--root-owner-group', '--build', root, deb]);
  return debOf(name, readFileSync(deb));
}

/** The essential packages of this machine's own distribution, as its apt gets them. */
export function essentialDebs() {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'partial'));
  const options = ['Dir::State::status=/dev/null', `Dir::Cache::archives=${folder}`, 'Debug::NoLocking=1'];
  const own = execFileSync('dpkg', ['--print-architecture'], { encoding: 'utf8' }).trim();
  const wanted = [`?and(?essential,?architecture(${own}),?not(?name(^apt$)))`, 'mawk', 'usr-is-merged'];
  const flags = ['-qq', '--download-only', '--no-install-recommends', ...options.flatMap((option) => ['-o', option])];
  execFileSync('apt-get', [...flags, 'install', ...wanted], { stdio: 'pipe' });
  return readdirSync(folder)
    .filter((name) => name.endsWith('.deb'))
    .map((name) => {
      const [packageName, version, arch] = decodeURIComponent(name.slice(0, -4)).split('_');
      return debOf(packageName, readFileSync(join(folder, name)), version, arch);
    });
}

export function lockText(debs: Deb[], more = {}) {
  return JSON.stringify({ dependencies: debs.map((deb) => ({ ...deb, content: undefined })), ...more }, null, 2);
}

/** The files of an apt archive with one suite, by path. */
export function aptArchive(suite: string, debs: Deb[]): Record<string, Buffer> {
  const inPool = (deb: Deb) => `pool/main/${deb.package[0]}/source-of-${deb.package}/${deb.filename}`;
  const index = gzipSync(debs.map((deb) => `Package: ${deb.package}\nFilename: ${inPool(deb)}\n`).join('\n'));
  const lists = ['amd64', 'arm64'].map((arch) => `main/binary-${arch}/Packages.gz`);
  const release = `SHA256:\n${lists.map((path) => ` ${hashBytes(index)} ${index.length} ${path}\n`).join('')}`;
  return Object.fromEntries([
    [`dists/${suite}/Release`, Buffer.from(release)],
    ...lists.map((path) => [`dists/${suite}/${path}`, index]),
    ...debs.map((deb) => [inPool(deb), deb.content]),
  ]);
}

/** Serves files on loopback. A number stands for that status, and a list for one answer after another. */
export async function serveFiles(files: Record<string, Buffer | number | (Buffer | number)[]>) {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url.slice(1));
    asked.push(path);
    const answers = files[path];
    const answer = (Array.isArray(answers) ? answers.shift() : answers) ?? 404;
    if (typeof answer === 'number') response.writeHead(answer).end();
    else response.end(answer);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked };
}
