type Route = { path: string; name: string };

export const routes: Route[] = [
  { path: "/", name: "home" },
  { path: "/about", name: "about" },
  { path: "/help", name: "help" },
};

export function find(path: string) {
  return routes.find((route) => route.path === path);
}
