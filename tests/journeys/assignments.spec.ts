import { mkdirSync, readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import Papa from 'papaparse';
import { ALL_KINDS } from '../assignments/sample.ts';
import { workspace } from '../cli/command.ts';
import { addressOfRun, button, drop, headline, QUICK, test, type } from './lab.ts';

test.use({ address: addressOfRun({ scenario: { ...QUICK, schemes: ['hmac-group'] } }) });

const ROSTER =
  '\ufeffFirst name;Surname;ID number\r\nStudent;<b>One</b>;001\r\n=Student;Two;002\r\nStudent;Three;003\r\n';

test('an assignment is set for three students, and gets the same marks in the page and from the command', async ({
  page,
  baseURL,
}) => {
  const { path, sigscope } = workspace();
  async function save(label, name) {
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, label).click()]);
    await download.saveAs(path(name));
    return readFileSync(path(name), 'utf8');
  }
  const task = (name) => page.getByRole('region', { name });

  await drop(page, { 'all.yaml': ALL_KINDS, 'class.csv': ROSTER });
  await button(page, 'Set the tasks').click();
  await save('Save the set', 'set.json');
  // The page is on this computer, so it does not assume that the students can reach it.
  await expect(button(page, 'Save the links')).toBeDisabled();
  await type(page, 'Where the students reach Sigscope', baseURL);
  const links = Papa.parse(await save('Save the links', 'links.csv'), {
    header: true,
    skipEmptyLines: true,
  }).data;
  expect(links.map(({ id, name }) => `${id} ${name}`)).toEqual([
    '001 Student <b>One</b>',
    "002 '=Student Two",
    '003 Student Three',
  ]);
  mkdirSync(path('answers/one'), { recursive: true });

  await test.step('the first student solves every task from what the page shows', async () => {
    await page.goto(links[0].link);
    await expect(page.getByText('For Student <b>One</b> (001)')).toBeVisible();
    // A second tab would load the page and start its workers again.
    const run = await task('Running dry').getByRole('link', { name: 'Open your run' }).getAttribute('href');
    await page.goto(`./${run}`);
    const dry = /^RA meets.* runs dry after ([\d.]+) s/;
    await expect(headline(page)).toHaveText(dry);
    const [, seconds] = dry.exec(await headline(page).innerText());
    await page.goto(links[0].link);
    await type(page, 'Your answer, in s', seconds.replace('.', ','));
    await page.getByRole('radio', { name: 'It runs dry' }).check();

    const design = task('A larger pool');
    await expect(design).toContainText('✕ Not met');
    const [, hold] = /for (\d+) s/.exec(await design.innerText());
    await type(page, 'RA: Pool size', String(190 * hold));
    await expect(design).toContainText('✓ Met');

    const seen = await task('A forgery').locator('tbody td:first-child').allInnerTexts();
    const rows = seen.map((text, i) => ({
      i: i + 1,
      text,
      time: text.split(', ')[0],
      bay: text.split(', ')[2],
    }));
    const pair = rows.filter(({ time }) => rows.filter((row) => row.time === time).length === 2);
    const later = rows.find((row) => !pair.includes(row) && pair.some(({ bay }) => bay === row.bay));
    const [from, to] = pair[0].bay === later.bay ? pair : pair.toReversed();
    await type(page, 'Your new message', later.text.replace(from.bay, to.bay));
    await type(page, 'Its signature, as a formula', `r${later.i} | s${later.i} * s${to.i} / s${from.i}`);
    await expect(task('A forgery')).toContainText('The real verifier accepts');

    await page.reload();
    await expect(task('Handing in')).toContainText('4 of 4');
    await expect(design).toContainText('✓ Met');
    await expect(task('A forgery')).toContainText('The real verifier accepts');
    const { violations } = await new AxeBuilder({ page }).include('main').setLegacyMode().analyze();
    expect(violations).toEqual([]);
    await save('Save the file to hand in', 'answers/one/renamed.txt');
  });

  await test.step('the second answers wrongly', async () => {
    await page.goto(links[1].link);
    await expect(task('Handing in')).toContainText('0 of 4');
    await type(page, 'Your answer, in s', '999');
    await page.getByRole('radio', { name: 'It keeps up' }).check();
    await type(page, 'RA: Pool size', '100');
    await type(page, 'Your new message', await task('A forgery').locator('td').first().innerText());
    await type(page, 'Its signature, as a formula', 'r1 | s1');
    await expect(task('A forgery')).toContainText('it is not new');
    await save('Save the file to hand in', 'answers/two.json');
  });

  await page.evaluate(() => (location.hash = 'lessons/mark'));
  await page.getByLabel('Open a set').setInputFiles(path('set.json'));
  await page.getByLabel('Open a folder').setInputFiles(path('answers'));
  await expect(task('Marks').getByRole('row')).toHaveText([
    'IdNamedrywhichpoolforgeTotalFeedback',
    '001Student <b>One</b>11237Every task is right.',
    /^002=Student Two00000Task 1: the answer is [\d.]+ s, not 999 s\..*it is not new\.$/,
    '003Student Three00000The answer is missing.',
  ]);
  const marks = await save('Save the marks', 'page.csv');

  const { status, stdout } = sigscope('grade', 'set.json', 'answers', '--out', 'command.csv');
  expect([status, readFileSync(path('command.csv'), 'utf8')]).toEqual([0, marks]);
  expect(stdout).toContain('Student Three (003): the answer is missing.');
});
