import type { ReactNode } from 'react';
import { ARCHITECTURES } from '../../../src-main/model/browser.ts';
import type { KubernetesSettings } from '../../../src-main/sandbox/index.ts';
import { Checkbox, Field, Select } from '../../components/controls/fields.tsx';
import { Notice } from '../../components/layout/states.tsx';
import { SlotsSetting, TextSetting } from './setting-fields.tsx';

const OWN_ARCHITECTURES = [
  { value: '' as const, label: "The nodes' own" },
  ...ARCHITECTURES.map((value) => ({ value, label: value })),
];

export function ClusterFields({
  settings,
  onChange,
}: {
  settings: KubernetesSettings;
  onChange: (change: Partial<KubernetesSettings>) => void;
}): ReactNode {
  const { emulate } = settings;
  return (
    <>
      <p className="muted">
        The cluster comes from your kubeconfig. Send it the competition's images with{' '}
        <code>patchcourt images push</code>.
      </p>
      <div className="engine-fields">
        <TextSetting
          label="Context"
          placeholder="The current one"
          name="kubernetes.context"
          value={settings.context}
          onChange={(context) => onChange({ context })}
        />
        <TextSetting
          label="Namespace"
          placeholder="The context's, or patchcourt"
          name="kubernetes.namespace"
          value={settings.namespace}
          onChange={(namespace) => onChange({ namespace })}
        />
        <TextSetting
          label="Registry"
          placeholder="None: nodes hold the images"
          name="kubernetes.registry"
          value={settings.registry}
          onChange={(registry) => onChange({ registry })}
        />
        <TextSetting
          label="Pull secret"
          placeholder="None"
          name="kubernetes.pull_secret"
          value={settings.pull_secret}
          onChange={(pull_secret) => onChange({ pull_secret })}
        />
        <Field label="For cases that name no architecture">
          <Select
            options={OWN_ARCHITECTURES}
            value={settings.arch ?? ''}
            onChange={(arch) => onChange({ arch: arch === '' ? null : arch })}
          />
        </Field>
        <SlotsSetting
          label="Slots for each architecture"
          name="kubernetes.slots"
          value={settings.slots}
          onChange={(slots) => onChange({ slots })}
        />
      </div>
      <div className="row" role="group" aria-label="Emulation">
        <span>With no node for it, emulate</span>
        {ARCHITECTURES.map((arch) => (
          <Checkbox
            key={arch}
            label={arch}
            value={emulate.includes(arch)}
            onChange={(isOn) =>
              onChange({ emulate: isOn ? [...emulate, arch] : emulate.filter((other) => other !== arch) })
            }
          />
        ))}
      </div>
      <Checkbox
        label="Judge even if the cluster does not enforce the network policy"
        value={settings.allow_unenforced_network}
        onChange={(allow_unenforced_network) => onChange({ allow_unenforced_network })}
      />
      {settings.allow_unenforced_network && (
        <Notice tone="warn">Entries may then reach the internet, each other and the cluster's services.</Notice>
      )}
    </>
  );
}
