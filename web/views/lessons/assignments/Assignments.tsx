// The pages of assignments: the student's at #lessons/assignment?tasks=…, and the lecturer's at #lessons/set and /mark.
import './assignments.css';
import { LecturerView } from './Lecturer.tsx';
import { StudentView } from './Worksheet.tsx';

export const Assignments = ({ page, tasks }: { page: string; tasks?: string }) => (
  <main className="assignment" data-page={page}>
    {page === 'set' || page === 'mark' ? <LecturerView page={page} /> : <StudentView packed={tasks} />}
  </main>
);
