% plotfa(P, T, X, A) plots the targets T at the inputs P as crosses, and the outputs A at X as a line.
function plotfa(P, T, X, A)
  plot(P, T, '+', X, A, '-');
  title('Function approximation');
  xlabel('Input');
  ylabel('Output: -, Target: +');
end
