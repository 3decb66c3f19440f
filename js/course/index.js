/** Lessons, students' Python and hand-ins. */

export function installCourse() {}
