import { useRef } from 'react';

interface Props {
  label: string;
  onFiles: (files: File[]) => void;
  accept?: string;
  className?: string;
  /** Whether the user chooses a folder, and so every file within it. */
  folder?: boolean;
}

export function FileButton({ label, onFiles, accept, className, folder }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button className={className} onClick={() => picker.current!.click()}>
        {label}
      </button>
      <input
        ref={picker}
        type="file"
        aria-label={label}
        accept={accept}
        multiple
        {...(folder && { webkitdirectory: '' })}
        hidden
        onChange={({ target }) => {
          if (target.files!.length > 0) onFiles([...target.files!]);
          // Without this, the user could not correct a file and choose it again.
          target.value = '';
        }}
      />
    </>
  );
}
