% The plots of networks, data and training records.
%
%   plotchar plotconfusion plotep ploterrcorr ploterrhist plotes plotfit plotinerrcorr plotpc
%   plotperf plotperform plotpv plotregression plotresponse plotroc plottrainstate plotv plotvec
%   plotwb plotsom plotsomhits plotsomnc plotsomnd plotsomplanes plotsompos plotsomtop
