import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { testDockerHost } from './rig.ts';

// Both lead to the rig's engine.

async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), 'close');
  return port;
}

/** Resolves once a server that it starts has said the words on its standard error. */
export async function startServer(command: string, args: string[], words: string) {
  const server = spawn(command, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  let said = '';
  await new Promise((resolve, reject) => {
    server.stderr.on('data', (chunk) => (said += chunk).includes(words) && resolve(null));
    server.on('error', reject).on('exit', () => reject(new Error(`${command} ended: ${said}`)));
  });
  return server;
}

export async function startSshd() {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'patchcourt-sshd-')), await freePort()];
  const sshd = await startServer(
    join(import.meta.dirname, '../../rig/sshd.sh'),
    [folder, String(port)],
    'Server listening',
  );
  const choice = { docker_host: `ssh://${userInfo().username}@127.0.0.1:${port}`, ssh_config: join(folder, 'config') };
  const stop = () => {
    sshd.kill();
    rmSync(folder, { recursive: true });
  };
  return { choice, folder, stop };
}

/** One key, which signs itself and serves both ends, as ca.pem, cert.pem and key.pem. */
export function makeTlsKeys(folder: string) {
  const request =
    '-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=rig -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', ['req', ...request.split(' '), '-keyout', 'key.pem', '-out', 'cert.pem'], {
    cwd: folder,
    stdio: 'pipe',
  });
  copyFileSync(join(folder, 'cert.pem'), join(folder, 'ca.pem'));
  return folder;
}

/** Demands a client's certificate, as `dockerd --tlsverify` does. `connections` are in the order of their making. */
export async function startTlsFront() {
  const folder = makeTlsKeys(mkdtempSync(join(tmpdir(), 'patchcourt-tls-')));
  const [ca, cert, key] = ['ca', 'cert', 'key'].map((name) => readFileSync(join(folder, `${name}.pem`)));
  const connections: { sent: string; cut: () => void }[] = [];
  const server = createTlsServer({ ca, cert, key, requestCert: true, allowHalfOpen: true }, (client: Socket) => {
    const engine = connect({ path: testDockerHost.replace('unix://', ''), allowHalfOpen: true });
    const connection = { sent: '', cut: () => [client, engine].forEach((socket) => socket.destroy()) };
    connections.push(connection);
    client.on('data', (chunk) => (connection.sent = (connection.sent + chunk).slice(-4096)));
    client.on('error', connection.cut).pipe(engine).on('error', connection.cut).pipe(client);
  });
  const choice = { docker_host: `tcp://127.0.0.1:${await listen(server)}`, tls_folder: folder };
  const stop = () => {
    server.close();
    for (const { cut } of connections) cut();
    rmSync(folder, { recursive: true });
  };
  return { choice, connections, stop };
}
