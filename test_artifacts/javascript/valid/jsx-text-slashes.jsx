const Help = () => (
  <a title="C:\" href={url}>see http://example.com or src/*.js {/* ( */}</a>
);
