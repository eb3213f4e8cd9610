% The sample sets. Call or load one by its name.
%
% Public measurements, which samples/CREDITS.md in the package's folder credits:
%   abalone_dataset bodyfat_dataset cancer_dataset crab_dataset glass_dataset house_dataset
%   iris_dataset solar_dataset wine_dataset
%
% Made up, as the toolbox's are, but with other numbers:
%   maglev_dataset simpleclass_dataset simplecluster_dataset simplefit_dataset simplenar_dataset
%   simplenarx_dataset simpleseries_dataset
%
% Not here; each is an error that says where to get the data:
%   building_dataset chemical_dataset chickenpox_dataset cho_dataset engine_dataset
%   exchanger_dataset ph_dataset thyroid_dataset valve_dataset
