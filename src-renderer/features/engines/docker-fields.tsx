import type { ReactNode } from 'react';
import { ARCHITECTURES } from '../../../src-main/model/browser.ts';
import type { Architecture } from '../../../src-main/model/index.ts';
import type { DockerChoice, EngineSettings } from '../../../src-main/sandbox/index.ts';
import { SlotsSetting, TextSetting } from './setting-fields.tsx';

const NO_ENGINE: DockerChoice = { docker_host: null, tls_folder: null, ssh_config: null, slots: null };

interface EngineRowProps {
  arch?: Architecture;
  choice: DockerChoice;
  onChange: (change: Partial<DockerChoice>) => void;
}

function EngineRow({ arch, choice, onChange }: EngineRowProps): ReactNode {
  const disabled = arch !== undefined && choice.docker_host === null;
  const of = arch === undefined ? '' : `, ${arch}`;
  const key = arch === undefined ? '' : `${arch}.`;
  return (
    <div className="engine-row">
      <TextSetting
        label={arch === undefined ? 'Main engine' : `Engine for ${arch}`}
        placeholder={arch === undefined ? 'As Docker finds it' : 'The main engine'}
        name={`${key}docker_host`}
        value={choice.docker_host}
        onChange={(docker_host) => onChange({ docker_host })}
      />
      {choice.docker_host?.startsWith('ssh:') ? (
        <TextSetting
          label={`ssh configuration${of}`}
          placeholder="~/.ssh/config"
          name={`${key}ssh_config`}
          value={choice.ssh_config}
          onChange={(ssh_config) => onChange({ ssh_config })}
        />
      ) : (
        <TextSetting
          label={`TLS folder${of}`}
          placeholder="None"
          disabled={disabled}
          name={`${key}tls_folder`}
          value={choice.tls_folder}
          onChange={(tls_folder) => onChange({ tls_folder })}
        />
      )}
      <SlotsSetting
        label={`Slots${of}`}
        disabled={disabled}
        name={`${key}slots`}
        value={choice.slots}
        onChange={(slots) => onChange({ slots })}
      />
    </div>
  );
}

export function DockerFields({
  settings,
  onChange,
}: {
  settings: EngineSettings;
  onChange: (settings: EngineSettings) => void;
}): ReactNode {
  const changeOwn = (arch: Architecture, change: Partial<DockerChoice>): void => {
    const { [arch]: before = NO_ENGINE, ...others } = settings.architectures;
    const { docker_host, ...rest } = { ...before, ...change };
    onChange({
      ...settings,
      architectures: docker_host === null ? others : { ...others, [arch]: { docker_host, ...rest } },
    });
  };
  return (
    <>
      <p className="muted">
        An address is like <code>ssh://judge@arm-server</code>, or <code>tcp://server:2376</code> with a folder of TLS
        keys. An architecture with no engine of its own goes to the main one, emulated if need be.
      </p>
      <EngineRow choice={settings} onChange={(change) => onChange({ ...settings, ...change })} />
      {ARCHITECTURES.map((arch) => (
        <EngineRow
          key={arch}
          arch={arch}
          choice={settings.architectures[arch] ?? NO_ENGINE}
          onChange={(change) => changeOwn(arch, change)}
        />
      ))}
    </>
  );
}
