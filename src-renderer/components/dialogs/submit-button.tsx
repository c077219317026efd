import { useEffect, useRef, type ComponentProps, type MouseEvent, type ReactNode } from 'react';
import { Button } from '../controls/button.tsx';

interface SubmitButtonProps extends ComponentProps<typeof Button> {
  /** What the dialog needs is still on its way. */
  loading: boolean;
}

/** An Enter or a click that comes while the dialog is loading takes effect afterwards, unless the form is edited first. */
export function SubmitButton({ loading, ...rest }: SubmitButtonProps): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  const isHeld = useRef(false);
  useEffect(() => {
    if (loading || !isHeld.current) return;
    isHeld.current = false;
    // A click checks the fields again, and does nothing if the loading failed and the button is disabled.
    button.current?.click();
  }, [loading]);
  const hold = (event: MouseEvent<HTMLButtonElement>): void => {
    const { form } = event.currentTarget;
    if (!loading || form === null) return;
    event.preventDefault();
    isHeld.current = form.reportValidity();
    for (const kind of ['input', 'pointerdown'])
      form.addEventListener(kind, () => (isHeld.current = false), { once: true });
  };
  // A disabled button would make the browser drop the Enter.
  return <Button ref={button} type="submit" aria-disabled={loading} onClick={hold} {...rest} />;
}
