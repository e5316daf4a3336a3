export function saveFile(file: File): void {
  const link = Object.assign(document.createElement('a'), {
    download: file.name,
    href: URL.createObjectURL(file),
  });
  link.click();
  // Safari reads the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const download = (name: string, type: string, text: string): void =>
  saveFile(new File([text], name, { type }));
