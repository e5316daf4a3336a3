import { useEffect, useEffectEvent, useState } from 'react';

/** Accepts files that are dropped anywhere on the page. */
export function FileDrop({ onFiles }: { onFiles: (files: File[]) => void }) {
  const [over, setOver] = useState(false);
  const take = useEffectEvent(onFiles);
  useEffect(() => {
    const listeners = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', act: (event: DragEvent) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          act(event);
        },
        listeners,
      );
    on('dragover', () => setOver(true));
    on('dragleave', ({ relatedTarget }) => setOver(relatedTarget !== null));
    on('drop', ({ dataTransfer }) => {
      setOver(false);
      take([...dataTransfer!.files]);
    });
    return () => listeners.abort();
  }, []);
  return (
    over && (
      <div className="drop-zone">
        Drop a capture, an SCL file, a table, movement, a scenario, a saved run, a lesson, an assignment, a
        plug-in, a device profile, the output of <code>openssl speed</code>, or the results of a sweep or
        benchmark
      </div>
    )
  );
}
