import type { V1Volume, V1VolumeMount } from '@kubernetes/client-node';
import type { SandboxSpec } from '../sandbox.ts';
import { ACCOUNT_FILES, type Account } from '../supervision/account.ts';
import { isOnDisk, type Role } from '../supervision/confinement.ts';

// Room for the copy of the shell.
const SHELL_BYTES = 4 << 20;
const ACCOUNT_VOLUME = 'account';

const annotationOf = (file: string): string => `patchcourt.${file}`;

/** A pod can mount its own annotations as files, which needs no right to make a ConfigMap. */
export function accountAnnotations(account: Account | undefined): Record<string, string> {
  return Object.fromEntries(Object.entries(account?.files ?? {}).map(([file, text]) => [annotationOf(file), text]));
}

function accountVolume(): V1Volume {
  const items = ACCOUNT_FILES.map((path) => {
    return { path, fieldRef: { fieldPath: `metadata.annotations['${annotationOf(path)}']` } };
  });
  return { name: ACCOUNT_VOLUME, downwardAPI: { items } };
}

export function podVolumes(spec: SandboxSpec, roles: readonly string[], account: Account | undefined): V1Volume[] {
  const folder = (name: string, path: string, bytes: number): V1Volume => {
    const sizeLimit = String(Math.max(1, Math.ceil(bytes)));
    return { name, emptyDir: { ...(!isOnDisk(spec, path) && { medium: 'Memory' }), sizeLimit } };
  };
  return [
    ...roles.map((role) => folder(`tmp-${role}`, '/tmp', spec.tmpBytes + SHELL_BYTES)),
    ...spec.folders.map(({ path, sizeBytes }, index) => folder(`folder-${index}`, path, sizeBytes)),
    ...(account === undefined ? [] : [accountVolume()]),
  ];
}

export function volumeMounts(spec: SandboxSpec, role: Role, account: Account | undefined): V1VolumeMount[] {
  return [
    { name: `tmp-${role}`, mountPath: '/tmp' },
    ...spec.folders.map(({ path, readOnly = false }, index) => {
      return { name: `folder-${index}`, mountPath: path, readOnly: readOnly && role === 'main' };
    }),
    ...Object.keys(account?.files ?? {}).map((file) => {
      return { name: ACCOUNT_VOLUME, mountPath: `/etc/${file}`, subPath: file, readOnly: true };
    }),
  ];
}
