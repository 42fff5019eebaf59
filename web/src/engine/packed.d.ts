declare module 'virtual:packed-module' {
  const base64: string;
  export default base64;
}
