function y = scale(x)
% 1) it's MATLAB
y = max(x', 1;
end
