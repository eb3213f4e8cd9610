% The trainers that net.trainFcn may name.
%
%   trainb trainbfg trainbr trainbu trainc traincgb traincgf traincgp traingd traingda traingdm
%   traingdx trainlm trainoss trainr trainrp trainru trains trainscg
