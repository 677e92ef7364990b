function y = scale(x)
% 1) it's MATLAB
%{
prose (
%}
y = [x' x.' 'it''s (\'] * ... the rest (
    (x(1)');
disp("C:\")
end
