import { isFolder, readYaml } from '../../folder/index.ts';
import { InputError } from '../../lib/index.ts';
import { addAppeal, appealSchema } from '../../workflows/appeals/index.ts';
import { requireTeam, type Take } from './take.ts';

export const takeAppeal: Take = async (taking) => {
  const { competition, delivery, path } = taking;
  if (isFolder(path) || !/\.(ya?ml|json|txt)$/i.test(path))
    throw new InputError('An appeal is one YAML file.', 'Send appeal-NAME.yaml, with `case` and `reason`.');
  const { id } = await addAppeal(competition, {
    ...readYaml(path, appealSchema).value,
    team: requireTeam(taking),
    receipt: `${delivery.received} ${delivery.content}`,
    seen: delivery.received,
  });
  return [`It is appeal ${id}. The answer will be in appeal-${id}.txt.`];
};
