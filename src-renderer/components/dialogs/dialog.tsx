import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { IconButton } from '../controls/button.tsx';
import './overlays.css';

interface DialogProps {
  title: string;
  description?: ReactNode;
  onClose: () => void;
  /** Called by Enter in a field, and by a `type="submit"` button. */
  onSubmit?: () => void;
  actions?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

/** Open for as long as it is rendered. The focus goes to its first control, and comes back afterwards. */
export function Dialog({
  title,
  description,
  onClose,
  onSubmit,
  actions,
  wide = false,
  children,
}: DialogProps): ReactNode {
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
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
            {actions && <footer>{actions}</footer>}
          </form>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
