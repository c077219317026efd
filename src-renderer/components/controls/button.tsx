import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import './controls.css';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'default' | 'primary' | 'danger' | 'ghost';
  icon?: LucideIcon;
  busy?: boolean;
}

export function Button({
  variant = 'default',
  icon: Icon,
  busy = false,
  children,
  disabled,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button type="button" className="button" data-variant={variant} disabled={busy || disabled} {...rest}>
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  ...rest
}: Omit<ButtonProps, 'children'> & { icon: LucideIcon; label: string }): ReactNode {
  return <Button variant="ghost" data-square aria-label={label} title={label} {...rest} />;
}
