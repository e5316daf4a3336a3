import Papa from 'papaparse';

/** The lines after a CSV text's header, each as an object whose keys are the names of the columns. */
export const csvRecords = (text: string) =>
  Papa.parse<Record<string, string>>(text, { delimiter: ',', header: true, skipEmptyLines: true }).data;
