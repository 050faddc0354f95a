/** app/components/packing.py makes this module. */
declare const theme: { fontFaces: string; colours: Record<string, string> };
export default theme;
