export function Card({ title, children, onClose }) {
  return (
    <div className="card">
      <div className="card-head">
        <h2>{title}</h2>
        <button onClick={onClose}>Don't show</button>
      <div className="card-body">
        {children}
      </div>
    </div>
  );
}
