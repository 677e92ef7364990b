namespace shapes {

struct Rect {
  int w, h;
};

int area(const Rect &r) {
  if (r.w < 0 || r.h < 0) {
    return 0;
  }
  return r.w * r.h;

int perimeter(const Rect &r) {
  return 2 * (r.w + r.h);
}

}  // namespace shapes
