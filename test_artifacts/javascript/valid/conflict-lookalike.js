/*
Summary
=======
*/
const banner = `
Results
=======
`;
