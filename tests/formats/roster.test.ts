import { expect, test } from 'vitest';
import { openRoster } from '../../sim/formats/table/roster.ts';

const open = (content) => openRoster(new File([content], 'class.csv'));
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test.each([
  ['plain', 'id,name\n007,Zoë One\n010,Student Two\n'],
  [
    'Excel',
    '\ufeffsep=;\r\nSignatures, autumn;\r\nName;Student ID;\r\n Zoë  One ;="007";\r\n;;\r\nStudent Two;010;\r\n',
  ],
  [
    'Moodle',
    '"First name",Surname,"ID number",Institution,"Email address"\nZoë,One,007,,one@example.org\nStudent,Two,010,,two@example.org\n',
  ],
  [
    'Canvas',
    'Student,ID,SIS User ID,SIS Login ID,Section,Essay (12)\n,,,,,Manual Posting\n    Points Possible,,,,,10.00\n' +
      'Zoë One,007,a1,one,A,\nStudent Two,010,a2,two,A,\nStudent Two,010,a2,two,B,\n"Student, Test",99,,f3,A,\n',
  ],
  [
    'Blackboard',
    utf16(
      '"Last Name"\t"First Name"\t"Username"\t"Student ID"\r\n"One"\t"Zoë"\t"007"\t""\r\n"Two"\t"Student"\t"010"\t"5"\r\n',
    ),
  ],
  [
    'Moodle in German',
    'Vorname,Nachname,ID-Nummer,E-Mail-Adresse\nZoë,One,007,a@example.org\nStudent,Two,010,b@example.org\n',
  ],
  ['a name beside a surname', 'ID;Name;Surname\n007;Zoe\u0308;One\n010;Student;Two'],
])('a roster is read as it is saved: %s', async (_, content) => {
  expect((await open(content)).students).toEqual([
    { id: '007', name: 'Zoë One' },
    { id: '010', name: 'Student Two' },
  ]);
});

test.each([
  ['007,One\n010,Two\n', 'class.csv: it starts "007,One", but a roster names its columns'],
  ['id,name\n7,One\n7,Two\n', 'row 3: "One" and "Two" have the same id, "7"'],
  ['id,name\n7,One\n,Two\n', 'row 3: "Two" has nothing in the column "id"'],
  ['id,name\n7,\n', 'row 2: the student "7" has no name'],
  ['id,name\n7,One, Student\n', 'row 2: it has 3 cells'],
  ['id,name\n2.02612E+11,One\n', 'a spreadsheet has rounded the id'],
  [Buffer.from('id,name\n7,Zoë\n', 'latin1'), 'save the table as "CSV UTF-8"'],
  ['PK\x03\x04', 'save the sheet as CSV'],
])('a roster that is in doubt is refused with the cause (%#)', async (content, message) => {
  await expect(open(content)).rejects.toThrow(message);
});
