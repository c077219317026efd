const SECRET_NAME = /token|secret|passw|credential|(^|_)key$/i;
// A shorter value, such as `true`, would be found in ordinary text.
const SHORTEST_SECRET = 8;
const MASK = '***';
// These name a user, a context or a file before an `@`. Over HTTP, a token may stand there alone.
const PLAIN_NAME = /^(ssh|kubernetes|unix):\/\/[^:]*$/;

/** Hides the login and the query of every address in the text, and the environment's secrets. */
export function withoutSecrets(text: string, env: Record<string, string | undefined> = process.env): string {
  const secrets = Object.entries(env).flatMap(([name, value = '']) =>
    SECRET_NAME.test(name) && value.length >= SHORTEST_SECRET ? [value] : [],
  );
  return secrets
    .reduce((masked, secret) => masked.replaceAll(secret, MASK), text)
    .replace(/([a-z][a-z\d]*:\/\/|[\w.%-]+:)\S*@(?!sha256:)/gi, (login, start: string) =>
      PLAIN_NAME.test(login) ? login : `${start}${MASK}@`,
    )
    .replace(/(:\/\/[^\s?]*\?)\S*[^\s.,:;]/g, `$1${MASK}`);
}
