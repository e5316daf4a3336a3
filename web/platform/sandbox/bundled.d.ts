/** The text of one script that holds the module and all that it imports. scripts/bundled.ts makes it. */
declare module '*?bundled' {
  const code: string;
  export default code;
}
