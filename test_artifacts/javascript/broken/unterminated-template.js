function userUrl(id) {
  const path = `/users/${id};
  return base + path;
}

function teamUrl(id) {
  const path = `/teams/${id}`;
  return base + path;
}

module.exports = { userUrl, teamUrl };
