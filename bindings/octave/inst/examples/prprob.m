% [letters, targets] = prprob()
%
% The letters A to Z, each a column of 7 rows of 5 dots, and an identity matrix of targets. The shapes
% are this package's own. See plotchar.
function [letters, targets] = prprob()
  % Each row of dots is one digit in base 32.
  shapes = ['4AHHVHH UHHUHHU EHGGGHE UHHHHHU VGGUGGV VGGUGGG EHGGJHE HHHVHHH E44444E 7222IIC HIKOKIH GGGGGGV HRLLHHH ' ...
            'HPPLJJH EHHHHHE UHHUGGG EHHHLID UHHUKIH EHGE1HE V444444 HHHHHHE HHHHAA4 HHHLLLA HHA4AHH HHA4444 V1248GV'];
  letters = reshape(dec2bin(base2dec(shapes(shapes ~= ' ')', 32), 5)' - '0', 35, 26);
  targets = full(eye(26));
end
