import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { Button, IconButton } from '../controls/button.tsx';
import { Notice } from '../layout/states.tsx';
import './overlays.css';

interface DialogProps {
  title: string;
  description?: ReactNode;
  onClose: () => void;
  /** Called by Enter in a field, and by a `type="submit"` button. */
  onSubmit?: () => void;
  actions?: ReactNode;
  wide?: boolean;
  /** It holds unsaved work that was not typed since it opened, such as a kept draft. */
  isChanged?: boolean;
  children?: ReactNode;
}

function holdsText(control: EventTarget): boolean {
  const isText =
    control instanceof HTMLTextAreaElement || (control instanceof HTMLInputElement && control.type === 'text');
  return isText && control.isConnected && control.value.trim() !== '';
}

/**
 * Open for as long as it is rendered. The focus goes to its first control, and comes back afterwards. Once text has been
 * typed for `onSubmit`, Esc, the cross and a click outside ask before they close it.
 */
export function Dialog({
  title,
  description,
  onClose,
  onSubmit,
  actions,
  wide = false,
  isChanged = false,
  children,
}: DialogProps): ReactNode {
  const [opener] = useState(document.activeElement);
  const [typedInto] = useState(() => new Set<EventTarget>());
  const [isAsking, setAsking] = useState(false);
  const dismiss = (): void => (onSubmit && (isChanged || [...typedInto].some(holdsText)) ? setAsking(true) : onClose());
  return (
    <Radix.Root open onOpenChange={dismiss}>
      <Radix.Portal>
        <Radix.Overlay className="overlay" />
        <Radix.Content
          className="dialog"
          data-wide={wide}
          {...(description ? {} : { 'aria-describedby': undefined })}
          onCloseAutoFocus={() =>
            opener instanceof HTMLElement && document.activeElement === document.body && opener.focus()
          }
        >
          <form
            onChange={({ target }) => {
              typedInto.add(target);
              setAsking(false);
            }}
            onSubmit={(event) => {
              event.preventDefault();
              onSubmit?.();
            }}
          >
            <Radix.Title>{title}</Radix.Title>
            <div className="dialog-body stack">
              {description && <Radix.Description className="muted">{description}</Radix.Description>}
              {children}
            </div>
            {isAsking && (
              <div role="status">
                <Notice tone="warn" action={<Button onClick={onClose}>Discard it</Button>}>
                  What you typed is not saved.
                </Notice>
              </div>
            )}
            {actions && <footer>{actions}</footer>}
          </form>
          <IconButton icon={X} label="Close" onClick={dismiss} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
