const defaults = {
  host: "localhost",
<<<<<<< HEAD
  retries: 3,
=======
  retries: 5,
>>>>>>> topic
  verbose: false,
};

module.exports = defaults;
