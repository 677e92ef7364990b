const rate = (sent
  / (seconds / 60));
const share = part /* it's ( */ / (whole / 100);
