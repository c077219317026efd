import { useState, type ReactNode } from 'react';
import { useAction } from '../../app/api/action.ts';
import { call, type BodyOf } from '../../app/api/client.ts';
import { useDraft } from '../../app/forms/draft.ts';
import { href } from '../../app/navigation/router.ts';
import { Button } from '../../components/controls/button.tsx';
import { Field, TextInput } from '../../components/controls/fields.tsx';
import { toast } from '../../components/dialogs/toast.tsx';
import { Card } from '../../components/layout/page.tsx';
import { Notice, ProblemNotice } from '../../components/layout/states.tsx';
import { agentsApi } from './api.ts';

type Saved = BodyOf<Awaited<ReturnType<typeof agentsApi.settings.$get>>>;

const unlessEmpty = (text: string): string | undefined => text.trim() || undefined;

export function SettingsCard({ saved }: { saved: Saved }): ReactNode {
  const draft = useDraft<{ endpoint?: string; index?: string; wheels?: string }>('agent settings', {});
  const {
    endpoint = saved.model_base_url ?? '',
    index = saved.package_index_url ?? '',
    wheels = saved.wheels_folder ?? '',
  } = draft.value;
  const [key, setKey] = useState('');
  const save = useAction(
    async () => {
      const json = {
        model_base_url: unlessEmpty(endpoint),
        model_key: unlessEmpty(key),
        package_index_url: unlessEmpty(index),
        wheels_folder: unlessEmpty(wheels),
      };
      await call(agentsApi.settings.$post({ json }));
      setKey('');
      draft.discard();
      toast('Saved. The next agent to start uses these settings.');
    },
    { inline: true },
  );
  const keepsKey = saved.hasKey && unlessEmpty(endpoint) === saved.model_base_url;
  const button = (
    <Button variant="primary" busy={save.busy} onClick={save.run}>
      Save
    </Button>
  );
  return (
    <Card title="Models and packages" detail="Kept with your own settings, never in the competition" actions={button}>
      {saved.overriding.length > 0 && (
        <Notice tone="warn">The environment goes before what is saved here: {saved.overriding.join(', ')}.</Notice>
      )}
      <ProblemNotice problem={save.problem} />
      <Field
        label="Model endpoint"
        name="model_base_url"
        hint={
          <>
            Serves OpenAI-style chat completions. Agents may call only the{' '}
            <a href={href('rules', { part: 'competition' })}>models that the rules list</a>.
          </>
        }
      >
        <TextInput
          value={endpoint}
          onChange={(text) => draft.change({ endpoint: text })}
          placeholder="http://localhost:8000/v1"
        />
      </Field>
      <Field
        label="Key"
        name="model_key"
        hint="Agents never see it; each run gets a token of its own. It is forgotten when the endpoint changes."
      >
        <TextInput
          type="password"
          autoComplete="off"
          value={key}
          onChange={setKey}
          placeholder={keepsKey ? 'A key is saved' : 'None'}
        />
      </Field>
      <Field label="Package index" name="package_index_url" hint="Where requirements.lock is installed from.">
        <TextInput value={index} onChange={(text) => draft.change({ index: text })} placeholder="pip's own" />
      </Field>
      <Field
        label="Folder of wheels"
        name="wheels_folder"
        hint="Takes the place of the index on a machine with no network."
      >
        <TextInput value={wheels} onChange={(text) => draft.change({ wheels: text })} placeholder="None" />
      </Field>
    </Card>
  );
}
