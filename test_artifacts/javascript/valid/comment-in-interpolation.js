const out = `a ${value /* } ` */} b ${text.replace(/[`}]/g, "")} c ${
  other // it's }
}`;
