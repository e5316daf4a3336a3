export const fileOf = (content) => new File([content], 'graph.txt');

/** Two peers at the top, a transit AS below each, and three stubs, of which AS 6 has two providers. */
export const SMALL_GRAPH = '1|2|0\n1|3|-1\n2|4|-1\n3|5|-1\n3|6|-1\n4|6|-1\n4|7|-1\n';
