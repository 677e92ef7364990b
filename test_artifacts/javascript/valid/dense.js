function a(s){return!/[/]x\(/.test(s)}
function b(s){if(s)return!!/^[(]/.exec(s);else return<b>it's</b>}
const shifted = 1<<width, less = a<b, chain = a <b&& c> d;
if (ok) /[)]/.test(s);
const half = count++ / 2, third = obj.return / 3, rest = arr[0] / 4 / 5;
const text = <Text>(optional): it's {n > 1 ? "many" : <i>one</i>} -> more</Text>;
const list = (
  <>
    <Menu.Item data-x='a"b' xlink:href="#a" {...props} icon=<Icon /> /* it's */ wide
      // a comment's fine here
    />
    (
    {count}
    )
    <a title="one
      two" href="/a?b=">{/* ( */}</a
    >
    <Row render={() => <td>:)</td>} test={/>/.test(s)} / >
  </>
);
function done() {}
<Story name="it's" />;
export default <$Root />;
if (ok) {}
/'[(]/g.lastIndex;
for await (const line of lines) /[(]/.test(line);
if (ok) <Note>it's</Note>;
const spaced = < div >it's< /div >, joined = "a" + <b>it's</b>;
<!-- it's from an old page
