// CodeMirror, with a plug-in's faults marked at their lines.
import { javascript } from '@codemirror/lang-javascript';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { basicSetup, EditorView } from 'codemirror';
import { useEffect, useEffectEvent, useImperativeHandle, useRef, type Ref } from 'react';
import type { Fault } from './fault-lines.ts';

export interface CodeEditorHandle {
  showLine(line: number): void;
}

interface Props {
  ref: Ref<CodeEditorHandle>;
  label: string;
  text: string;
  faults?: Fault[];
  onChange: (text: string) => void;
}

const lineIn = ({ state: { doc } }: EditorView, line: number) =>
  doc.line(Math.max(1, Math.min(line, doc.lines)));

function showLine(view: EditorView, line: number): void {
  const anchor = lineIn(view, line).from;
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
}

export function CodeEditor({ ref, label, text, faults, onChange }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const changed = useEffectEvent((now: string) => now !== text && onChange(now));
  const firstText = useEffectEvent(() => text);
  useEffect(() => {
    const view = (editor.current = new EditorView({
      parent: parent.current!,
      doc: firstText(),
      extensions: [
        basicSetup,
        javascript(),
        lintGutter(),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
      ],
    }));
    return () => view.destroy();
  }, [label]);
  // A dropped file replaces the text.
  useEffect(() => {
    const view = editor.current!;
    const { doc } = view.state;
    if (doc.toString() !== text) view.dispatch({ changes: { from: 0, to: doc.length, insert: text } });
  }, [text]);
  useEffect(() => {
    const view = editor.current!;
    const placed = faults?.filter(({ line }) => line !== undefined) ?? [];
    const marks = placed.map(({ line, message }) => {
      const { to, text: content } = lineIn(view, line!);
      return { from: to - content.trimStart().length, to, message, severity: 'error' as const };
    });
    view.dispatch(setDiagnostics(view.state, marks));
    if (placed[0]) showLine(view, placed[0].line!);
  }, [faults]);
  useImperativeHandle(ref, () => ({
    showLine(line) {
      showLine(editor.current!, line);
      editor.current!.focus();
    },
  }));
  return <div ref={parent} className="code-editor" />;
}
