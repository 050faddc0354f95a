/** app/components/packing.py makes this module for each component. The updates are for the default settings. */
declare const content: { html: string; description: Description; updates: Record<string, Update> };
export default content;
