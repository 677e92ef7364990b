const unsafe = /[/'"`(\]]+/g;
function clean(name) {
  return /^\}/.test(name) ? "" : name.replace(unsafe, "_");
}
